second: MODE
colour: red
