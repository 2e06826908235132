import{f as o}from"../chunks/XGIV3ZLI.js";import"../chunks/IKHFAOF6.js";export{o as Board};
