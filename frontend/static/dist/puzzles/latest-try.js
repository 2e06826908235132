import{a as o,b as r}from"../chunks/7NQG53HE.js";import"../chunks/2AA5RFLH.js";export{r as forgetTryUnlessBy,o as latestTry};
