/** For `require`. Node loads the ES module itself, so there is one copy of it; this gives TypeScript its types. */
import fasila = require("./index.js");

export = fasila;
