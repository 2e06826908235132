import{a as o,b as r}from"../chunks/XRQ4Y7YW.js";import"../chunks/N2CCQ3NA.js";export{r as forgetTryUnlessBy,o as latestTry};
