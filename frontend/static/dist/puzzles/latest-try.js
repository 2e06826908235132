import{f as o,g as r}from"../chunks/Y7LV7JI7.js";import"../chunks/F5TDCBFB.js";import"../chunks/GHH2TYDL.js";export{r as forgetTryUnlessBy,o as latestTry};
