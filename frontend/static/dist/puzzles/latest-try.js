import{f as o,g as r}from"../chunks/OSPLQMTH.js";import"../chunks/4ULWDCY7.js";import"../chunks/BKHE6KO6.js";export{r as forgetTryUnlessBy,o as latestTry};
