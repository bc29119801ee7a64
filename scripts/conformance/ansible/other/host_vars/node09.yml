ip: 10.1.0.9
ip6: fd00::9
access_ip: 192.0.2.9
