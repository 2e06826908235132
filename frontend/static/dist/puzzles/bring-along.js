import{j as o}from"../chunks/CPTOSTFW.js";import"../chunks/XGIV3ZLI.js";import"../chunks/IKHFAOF6.js";export{o as bringPuzzlesAlong};
