import{f as o,g as r}from"../chunks/CPTOSTFW.js";import"../chunks/XGIV3ZLI.js";import"../chunks/IKHFAOF6.js";export{r as forgetTryUnlessBy,o as latestTry};
