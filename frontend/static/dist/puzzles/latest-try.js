import{f as o,g as r}from"../chunks/AV4SZJU4.js";import"../chunks/MIA7S5PQ.js";import"../chunks/AFNW5WVF.js";export{r as forgetTryUnlessBy,o as latestTry};
