import{a as o,b as r,c as m}from"../chunks/UNXPMJ2R.js";import"../chunks/XGIV3ZLI.js";import"../chunks/IKHFAOF6.js";export{o as Timeline,r as indexAt,m as interleave};
