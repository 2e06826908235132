import{c as o}from"../chunks/I6CGAGB3.js";import"../chunks/N2CCQ3NA.js";export{o as pickWinnable};
