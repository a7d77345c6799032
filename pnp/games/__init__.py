"""The rule sets of the bundled games. The printing code never imports them."""
