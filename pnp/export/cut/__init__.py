"""Files for a cutting machine: sheets that it can register, and the lines that it follows."""
