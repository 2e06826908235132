import{f as o}from"../chunks/MIA7S5PQ.js";import"../chunks/AFNW5WVF.js";export{o as Board};
