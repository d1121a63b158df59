"""What is the same for every model that answers from a server: failures, retries, and the count of what is sent."""
