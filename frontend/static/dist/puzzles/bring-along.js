import{j as o}from"../chunks/MCT3H2FB.js";import"../chunks/BOYJP6P6.js";import"../chunks/LMGYPNCV.js";export{o as bringPuzzlesAlong};
