import{a as o,b as r}from"../chunks/O2Z6K6MB.js";import"../chunks/UKSTEI6Z.js";export{r as forgetTryUnlessBy,o as latestTry};
