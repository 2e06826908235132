import{x as o}from"../chunks/36KKW6JM.js";import"../chunks/PIKVRMJX.js";export{o as followTable};
