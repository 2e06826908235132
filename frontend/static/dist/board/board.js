import{f as o}from"../chunks/O3BFP3DH.js";import"../chunks/BKHE6KO6.js";export{o as Board};
