rate-limit-spelling:
  fires:
    config:
      envoyGateway:
        ratelimit:
          backend:
            type: Redis
  clears:
    config:
      envoyGateway:
        ratelimit: null
rate-limit-without-redis:
  fires:
    config:
      envoyGateway:
        rateLimit:
          backend:
            type: Redis
  clears:
    config:
      envoyGateway:
        rateLimit:
          backend:
            type: Redis
            redis:
              url: redis.example.com:6379
redis-without-backend:
  fires:
    config:
      envoyGateway:
        rateLimit:
          backend:
            redis:
              url: redis:6379
autoscaler-cannot-grow:
  fires:
    hpa:
      enabled: true
