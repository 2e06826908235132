import{f as o}from"../chunks/4ULWDCY7.js";import"../chunks/BKHE6KO6.js";export{o as Board};
