note: "prints <nil> or map[a:b]"
