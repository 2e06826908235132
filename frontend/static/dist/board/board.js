import{f as o}from"../chunks/3UJF6LNJ.js";import"../chunks/IKHFAOF6.js";export{o as Board};
