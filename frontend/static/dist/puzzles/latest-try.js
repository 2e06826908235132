import{f as o,g as r}from"../chunks/MTTSSXY3.js";import"../chunks/MZNLEN3R.js";import"../chunks/BKHE6KO6.js";export{r as forgetTryUnlessBy,o as latestTry};
