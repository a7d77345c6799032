// Loading a game's pictures.

/**
 * An image that is ready to show, or null. As an image, a game's SVG can run nothing.
 * @param {string} url
 * @returns {Promise<HTMLImageElement | null>}
 */
export function loaded(url) {
  return new Promise((resolve) => {
    const picture = Object.assign(new Image(), { alt: "", draggable: false, src: url });
    picture.onload = () => resolve(picture);
    picture.onerror = () => resolve(null);
  });
}
