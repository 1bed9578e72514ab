import corpus = require("./index.js");

export = corpus;
