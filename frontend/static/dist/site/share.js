import{xa as o,ya as r,za as m}from"../chunks/2AA5RFLH.js";export{r as copyText,m as shareLink,o as sharedUrl};
