import{a as o,b as r}from"../chunks/AZHN35AK.js";import"../chunks/PVQ5RUBI.js";export{r as forgetTryUnlessBy,o as latestTry};
