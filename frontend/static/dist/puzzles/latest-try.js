import{f as o,g as r}from"../chunks/IZGLWVGF.js";import"../chunks/U5HZQIMC.js";import"../chunks/BKHE6KO6.js";export{r as forgetTryUnlessBy,o as latestTry};
