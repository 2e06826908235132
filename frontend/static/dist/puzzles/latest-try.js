import{a as o,b as r}from"../chunks/RSPCLS2K.js";import"../chunks/PIKVRMJX.js";export{r as forgetTryUnlessBy,o as latestTry};
