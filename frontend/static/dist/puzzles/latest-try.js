import{a as o,b as r}from"../chunks/LWTHYC46.js";import"../chunks/V37XHLHY.js";export{r as forgetTryUnlessBy,o as latestTry};
