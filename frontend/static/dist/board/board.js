import{f as o}from"../chunks/U5HZQIMC.js";import"../chunks/BKHE6KO6.js";export{o as Board};
