import{K as o}from"../chunks/PIKVRMJX.js";var i=1500;function t(){o("GET","/daily").then(()=>location.reload(),()=>setTimeout(t,i))}t();
