"""Installing the site on a device, and playing there without the server."""
