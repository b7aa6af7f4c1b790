/** What On the Brink adds to the table. */

import "./commands.js";
import "./cube-cards.js";
import "./events.js";
import "./hunt.js";
import "./in-force.js";
import "./result.js";
import "./terrorist-events.js";
import "./terrorist-screen.js";
