import{f as o,g as r}from"../chunks/QSRGM2XW.js";import"../chunks/4WGHFDF4.js";import"../chunks/2AA5RFLH.js";export{r as forgetTryUnlessBy,o as latestTry};
