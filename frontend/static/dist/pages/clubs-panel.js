import{b as o}from"../chunks/LXRLHJGI.js";import"../chunks/PIKVRMJX.js";o();
