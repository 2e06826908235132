import{l as o}from"../chunks/F3LRWZVI.js";import"../chunks/O3BFP3DH.js";import"../chunks/BKHE6KO6.js";export{o as bringPuzzlesAlong};
