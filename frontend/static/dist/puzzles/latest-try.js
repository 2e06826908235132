import{a as o,b as r}from"../chunks/56Y2JLWT.js";import"../chunks/NGMC3NQI.js";export{r as forgetTryUnlessBy,o as latestTry};
