"""What only veterans and bosses can do: tricks and habits. All of this is our design."""
