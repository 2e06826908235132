import{f as o,g as r}from"../chunks/DLCUSLO5.js";import"../chunks/CWD3ARQJ.js";import"../chunks/BKHE6KO6.js";export{r as forgetTryUnlessBy,o as latestTry};
