services:
  chronicler:
    build: .
    env_file: .env
    restart: unless-stopped
    volumes:
      - data:/data
    logging:
      driver: local

volumes:
  data:
