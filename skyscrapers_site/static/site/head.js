// What every page runs before its first paint. As a bundle, it can be loaded as a classic script.

import "./theme.js";
import "./forms.js";
import "./busy.js";
