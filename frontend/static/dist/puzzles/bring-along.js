import{j as o}from"../chunks/AV4SZJU4.js";import"../chunks/MIA7S5PQ.js";import"../chunks/AFNW5WVF.js";export{o as bringPuzzlesAlong};
