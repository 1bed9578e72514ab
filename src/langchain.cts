import langchain = require("./langchain.js");

export = langchain;
