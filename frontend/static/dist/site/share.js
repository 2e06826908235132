import{Aa as r,Ba as m,za as o}from"../chunks/GHH2TYDL.js";export{r as copyText,m as shareLink,o as sharedUrl};
