import{f as o,g as r}from"../chunks/F3LRWZVI.js";import"../chunks/O3BFP3DH.js";import"../chunks/BKHE6KO6.js";export{r as forgetTryUnlessBy,o as latestTry};
