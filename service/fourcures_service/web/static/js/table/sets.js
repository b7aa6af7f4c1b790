/** The expansions. Each adds to the table's lists as it is loaded. */

import "./on_the_brink/index.js";
import "./in_the_lab/index.js";
