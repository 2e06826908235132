import{y as o}from"../chunks/2777UTTO.js";import"../chunks/N2CCQ3NA.js";export{o as followTable};
