import{Aa as o,Ba as r,Ca as m}from"../chunks/LMGYPNCV.js";export{r as copyText,m as shareLink,o as sharedUrl};
