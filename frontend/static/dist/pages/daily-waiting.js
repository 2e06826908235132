import{Y as o}from"../chunks/2AA5RFLH.js";var i=1500;function t(){o("GET","/daily").then(()=>location.reload(),()=>setTimeout(t,i))}t();
