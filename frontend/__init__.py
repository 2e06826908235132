"""Templates, styles, card art and ES modules. A package only so that wheels carry it."""
