import{f as o,g as r}from"../chunks/MCT3H2FB.js";import"../chunks/BOYJP6P6.js";import"../chunks/LMGYPNCV.js";export{r as forgetTryUnlessBy,o as latestTry};
