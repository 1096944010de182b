sender: ""
replyTo: ""
host: ""
