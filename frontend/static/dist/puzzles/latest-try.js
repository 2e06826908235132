import{f as o,g as r}from"../chunks/5UMRGBU5.js";import"../chunks/3UJF6LNJ.js";import"../chunks/IKHFAOF6.js";export{r as forgetTryUnlessBy,o as latestTry};
