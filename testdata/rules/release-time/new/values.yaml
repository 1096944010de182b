Release: {Time: noon}
