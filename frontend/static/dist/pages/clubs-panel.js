import{b as o}from"../chunks/T7EJXREO.js";import"../chunks/N2CCQ3NA.js";o();
