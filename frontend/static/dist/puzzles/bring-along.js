import{j as o}from"../chunks/Y7LV7JI7.js";import"../chunks/F5TDCBFB.js";import"../chunks/GHH2TYDL.js";export{o as bringPuzzlesAlong};
